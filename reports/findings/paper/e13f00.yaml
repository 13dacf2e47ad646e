cases:
  - id: "e13f00"
    kind: "wrong_details"
    agent: "paper"
    goal: "gets a detail wrong after a reply with stray white space"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this  is  Ana", meaning: "request", gives: {patient: "Ana"}, family: "other_value", transforms: ["spacing"]}
      - {text: "yes", meaning: "yes", family: "plain"}
