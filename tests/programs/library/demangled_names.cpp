// abi::__cxa_demangle spells types and symbols as g++'s library does.
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>

int main() {
    const char* names[] = {
        "i", "PKc", "PVKi", "A3_A4_i", "PA3_i", "A2_PFviE", "PFPFivEcE", "FvvE", "M1Ai", "M1AKFviE", "PDoFvvE", "Dn",
        "N2ns3BoxIiLi3ELb1EEE", "3BoxIS_IS_IcEEE", "5TupleIJidEE", "5TupleIJEE", "1AILc97ELln5EL1E2EE",
        "St6vectorIiSaIiEE", "NSt3mapIiSsE8iteratorE", "N12_GLOBAL__N_15LocalE", "Z4mainE5Local", "Z1fiE5Local_0",
        "Z4mainEUliE0_", "Z4mainEUlT_E_", "N1AUt_E", "_Z1fv", "_ZN1AC2ERKS_", "_ZN3BoxIiED1Ev", "_ZNK1AcviEv",
        "_ZN1AltIiEEbT_", "_Z3maxIiERKT_S2_S2_", "_Z3logIJRiPKcEEvDpOT_", "_ZNKR1A1fEz", "_Zli3_kmy",
        "_ZTV1A", "_ZTC1D16_1B", "_ZThn16_N1D1fEv", "_ZTv0_n24_N1DD0Ev", "_ZTch0_h8_N1D5cloneEv", "_ZGVZ1fvE1x",
        "_ZN1A1xB5cxx11E", "", "_Z", "3ab", "N1A", "S5_", "not mangled"};
    for (const char* name : names) {
        int status;
        char* text = abi::__cxa_demangle(name, nullptr, nullptr, &status);
        std::printf("%s: %d %s\n", name, status, text ? text : "");
        std::free(text);
    }
}
