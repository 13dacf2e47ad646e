# The baseline for smollm2-reader.yaml: the same clerk with the gate's own reader. It needs no server.
chat:
  brain: clerk
  businesses: [dental]
  cases: none
