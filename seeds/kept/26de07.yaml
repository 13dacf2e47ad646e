cases:
  - id: "26de07"
    kind: "wrong_details"
    agent: "receptionist"
    goal: "gets a detail wrong after a reply with no punctuation"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "tomorrow", meaning: "request", step: 1, gives: {day: "2026-11-04"}}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "yes please with ben as the name instead", meaning: "amend", gives: {patient: "Ben"}, family: "amended", transforms: ["no_punctuation"]}
      - {text: "make it Thursday", meaning: "amend", gives: {day: "2026-11-05"}, family: "corrected"}
