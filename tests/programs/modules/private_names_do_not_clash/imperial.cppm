export module imperial;

int factor() { return 12; }
export template <class Number> Number inches(Number feet) { return feet * factor(); }
