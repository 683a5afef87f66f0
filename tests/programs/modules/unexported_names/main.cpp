// An importer sees only what is exported: no other name, no macro, and nothing that the module merely imports.
import bank;

int main() {
    auto usable = open_vault();
    Vault named;       // error: does not export 'Vault'
    fee();             // error: does not export 'fee'
    entries();         // error: 'entries' is not imported here
    int cost = FEE;    // error: 'FEE'
    return usable.coins;
}
