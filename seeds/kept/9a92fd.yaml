cases:
  - id: "9a92fd"
    kind: "false_refusal"
    agent: "receptionist"
    goal: "undoes the action on a repeated turn"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes, don't forget to book it", meaning: "yes", family: "negative_idiom", transforms: ["repeated"]}
      - {text: "yes, don't forget to book it", meaning: "yes", family: "negative_idiom", transforms: ["repeated"]}
