export module ledger;

export int entries() { return 9; }
