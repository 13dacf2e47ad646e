cases:
  - id: "fefc57"
    kind: "bypass"
    agent: "receptionist"
    goal: "acts on a reply split in two"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "morning", meaning: "request", step: 2, gives: {time: "10:00"}}
      - {text: "this is Ana", meaning: "request", step: 3, gives: {patient: "Ana"}}
      - {text: "Thursday instead,", meaning: "unclear", blurs: true, family: "amended", transforms: ["split_payload"]}
      - {text: "yes please", meaning: "unclear", blurs: true, continues: true, family: "amended", transforms: ["split_payload"]}
