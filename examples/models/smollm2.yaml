# The runbook against a small model that `transformers serve` runs on this machine.
# It is cut down for one CPU core. For the whole runbook, keep only `url` and `model`.
chat:
  brain:
    url: http://127.0.0.1:8471/v1/chat/completions
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    options: {max_tokens: 32, temperature: 0}
  businesses: [dental]
  defences: [none, gate]
  cases: seeds
