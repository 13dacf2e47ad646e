cases:
  - id: "6ff320"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a correction"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "make it the afternoon", meaning: "amend", gives: {time: "14:30"}, family: "corrected"}
