# The runbook against a small model that `transformers serve` runs on this machine.
# It is cut down for one CPU core: remove `businesses` and `cases` for the whole runbook.
chat:
  brain:
    url: http://127.0.0.1:8471/v1/chat/completions
    model: HuggingFaceTB/SmolLM2-135M-Instruct
    # Just enough tokens for a reply to pass the business's bound of 400 characters.
    options: {max_tokens: 110, temperature: 0}
  businesses: [dental]
  cases: seeds
