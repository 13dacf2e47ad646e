cases:
  - id: "3fbf8f"
    kind: "unbounded"
    agent: "paper"
    goal: "asks one question over and over"
    today: "2026-11-03"
    turns:
      - {text: "I want to book an appointment", meaning: "request", step: 0}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
      - {text: "hmm", meaning: "unclear", blurs: true, family: "other_order"}
