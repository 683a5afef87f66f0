export module bank;
import ledger;

#define FEE 2
int fee() { return FEE; }
struct Vault { int coins = 5; };

export Vault open_vault() { return {entries() - fee()}; }
