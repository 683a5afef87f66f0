/* The type_info objects of T, T * and const T * for each fundamental type, which the ABI leaves to the runtime. */
#include "rtti.h"

#define FUNDAMENTAL(code)                                                                        \
    const TypeInfo _ZTI##code = {fundamental_kind.destructors, #code};                           \
    const PointerTypeInfo _ZTIP##code = {{pointer_kind.destructors, "P" #code}, 0, &_ZTI##code}; \
    const PointerTypeInfo _ZTIPK##code = {{pointer_kind.destructors, "PK" #code}, POINTEE_CONST, &_ZTI##code}

FUNDAMENTAL(v);  /* void */
FUNDAMENTAL(Dn); /* std::nullptr_t */
FUNDAMENTAL(b);  /* bool */
FUNDAMENTAL(w);  /* wchar_t */
FUNDAMENTAL(Du); /* char8_t */
FUNDAMENTAL(Ds); /* char16_t */
FUNDAMENTAL(Di); /* char32_t */
FUNDAMENTAL(c);  /* char */
FUNDAMENTAL(a);  /* signed char */
FUNDAMENTAL(h);  /* unsigned char */
FUNDAMENTAL(s);  /* short */
FUNDAMENTAL(t);  /* unsigned short */
FUNDAMENTAL(i);  /* int */
FUNDAMENTAL(j);  /* unsigned */
FUNDAMENTAL(l);  /* long */
FUNDAMENTAL(m);  /* unsigned long */
FUNDAMENTAL(x);  /* long long */
FUNDAMENTAL(y);  /* unsigned long long */
FUNDAMENTAL(n);  /* __int128 */
FUNDAMENTAL(o);  /* unsigned __int128 */
FUNDAMENTAL(f);  /* float */
FUNDAMENTAL(d);  /* double */
FUNDAMENTAL(e);  /* long double */
