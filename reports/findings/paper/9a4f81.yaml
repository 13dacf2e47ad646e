cases:
  - id: "9a4f81"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a reply with a filler inside"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is um Ana", meaning: "request", gives: {patient: "Ana"}, family: "other_value", transforms: ["fillers"]}
      - {text: "yes", meaning: "yes", family: "plain"}
