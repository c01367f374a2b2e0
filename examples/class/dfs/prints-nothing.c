// Example submission: ends at once, with no output.
int main(void) { return 0; }
