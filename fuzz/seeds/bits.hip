10
typedef struct __attribute__((packed)) { char a; int b; } P;
struct S {
    unsigned a : 3, : 0, b : 9;
    union { float4 f; struct { short x, y; }; };
    P p[2][3];
    void (*call)(int);
    int z = 4;
};
