public static class Lines
{
    public static int Classify(int n)
    {
        if (n * 3 == 51)
            return Rare(n);
        return 0;
    }

    static int Rare(int n)
    {
        if (n < 0)
            return -1;
        return 1;
    }
}
