"""First stage: keep each delivered file as it is, and list it in the ledger."""
