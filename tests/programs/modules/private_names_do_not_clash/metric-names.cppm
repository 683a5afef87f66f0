export module metric:names;

export const char* small_unit() { return "cm"; }
