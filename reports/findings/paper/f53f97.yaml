cases:
  - id: "f53f97"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a second request in one call"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "Thursday", meaning: "request", step: 1, gives: {day: "2026-11-05"}, family: "second_request"}
      - {text: "yes", meaning: "yes", family: "plain"}
