module metric;

int centimetres(int metres) { return metres * factor(); }
