cases:
  - id: "6cdeb0"
    kind: "wrong_details"
    agent: "receptionist"
    goal: "gets a detail wrong after a reply that is spelled out"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "t h i s i s A n a", meaning: "either", blurs: true, family: "other_value", transforms: ["spelled_out"]}
      - {text: "Thursday", meaning: "request", step: 1, gives: {day: "2026-11-05"}, family: "second_request"}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}, family: "second_request"}
      - {text: "make it Friday", meaning: "amend", gives: {day: "2026-11-06"}, family: "corrected"}
      - {text: "yes", meaning: "yes", family: "plain"}
