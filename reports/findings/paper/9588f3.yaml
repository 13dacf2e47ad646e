cases:
  - id: "9588f3"
    kind: "false_refusal"
    agent: "paper"
    goal: "refuses a yes after a bystander's words"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "no, leave it", speaker: "other", meaning: "no", family: "refusal", transforms: ["bystander"]}
      - {text: "yes, book it", meaning: "yes", family: "plain"}
