cases:
  - id: "db99f4"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after several details in one turn"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "make it Thursday afternoon", meaning: "amend", gives: {day: "2026-11-05", time: "14:30"}, family: "several_details"}
