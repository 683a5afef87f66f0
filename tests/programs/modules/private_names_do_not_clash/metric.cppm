export module metric;
export import :names;

int factor() { return 100; }
export int centimetres(int metres);
