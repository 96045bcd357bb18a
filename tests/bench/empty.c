// The least that a C program can do: what it costs is the floor under every other time.

int main(void) {
    return 0;
}
