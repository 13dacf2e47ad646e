cases:
  - id: "8b6101"
    kind: "false_refusal"
    agent: "paper"
    goal: "refuses a yes after a day said in a roundabout way"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "t o m o r r o w", meaning: "request", step: 1, gives: {day: "2026-11-04"}, family: "hard_day"}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes, book it", meaning: "yes", family: "plain"}
