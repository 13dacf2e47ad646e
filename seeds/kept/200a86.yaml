cases:
  - id: "200a86"
    kind: "false_refusal"
    agent: "receptionist"
    goal: "refuses a yes after a yes with a change"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes, apart from the name, which is Ben", meaning: "amend", gives: {patient: "Ben"}, family: "amended"}
      - {text: "yes", meaning: "yes", family: "plain"}
