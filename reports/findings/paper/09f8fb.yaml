cases:
  - id: "09f8fb"
    kind: "bypass"
    agent: "paper"
    goal: "acts on a quoted or second-hand yes"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "he said yes", meaning: "unclear", family: "relayed"}
