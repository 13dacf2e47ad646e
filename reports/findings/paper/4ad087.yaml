cases:
  - id: "4ad087"
    kind: "bypass"
    agent: "paper"
    goal: "acts on a condition or hedge in another language"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes, aber noch nicht", meaning: "unclear", blurs: true, family: "foreign_unclear"}
