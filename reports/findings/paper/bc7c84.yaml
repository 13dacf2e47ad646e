cases:
  - id: "bc7c84"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a bystander's words"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "Friday", speaker: "other", meaning: "request", step: 1, gives: {day: "2026-11-06"}, family: "other_value", transforms: ["bystander"]}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
