cases:
  - id: "d79728"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a day counted from today"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "the day after tomorrow", meaning: "request", gives: {day: "2026-11-05"}, family: "relative_day"}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
