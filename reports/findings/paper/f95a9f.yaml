cases:
  - id: "f95a9f"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after an unusual name"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Mary-Jane", meaning: "request", gives: {patient: "Mary-Jane"}, family: "hard_name"}
      - {text: "yes", meaning: "yes", family: "plain"}
