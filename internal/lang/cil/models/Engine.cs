using System;

namespace Cosym
{
    /// The class is about a type of the library. Its methods replace those of the same name and signature, and its
    /// fields are those of the same name. In a proof, FooContract stands in for Foo. Each public method of the
    /// type starts with AssumeInvariant, if there is one.
    sealed class ModelAttribute : Attribute { public ModelAttribute(string name) { } }

    /// The model's fields replace the type's, so that a method that is not modelled and needs those is not followed.
    sealed class OwnFieldsAttribute : Attribute { }

    /// The model is used only where no runtime is installed.
    sealed class FallbackAttribute : Attribute { }

    /// The parameter of a constructor that keeps the compiler from adding a default one.
    sealed class Never { }

    /// What the lowering does itself. None of it checks its arguments.
    static class Engine
    {
        public static void Assume(bool condition) { throw null; }
        /// Stops a concrete run, and keeps a proof from being one. The argument is a literal.
        public static void Unmodelled(string what) { throw null; }
        /// Any value of one word, and the usual one in a concrete run.
        public static T Any<T>(T usual) { throw null; }
        public static string AnyString() { throw null; }
        public static bool Concrete { get { throw null; } }
        /// Whether the run is concrete, but only tries an input and prints nothing.
        public static bool Trying { get { throw null; } }
        public static bool OnMono { get { throw null; } }
        public static void Print(int stream, string text) { throw null; }

        /// A cast of an object that is not null.
        public static T As<T>(object x) { throw null; }
        public static bool SameType(object x, object y) { throw null; }
        public static bool IsExactly<T>(object x) { throw null; }
        public static bool IsValue<T>() { throw null; }
        /// Whether only objects of that very type pass for it.
        public static bool IsSealed<T>() { throw null; }
        /// Whether its hash codes run none of the program's code, and agree with its Equals.
        public static bool HashesPlainly<T>() { throw null; }
        public static bool FieldsHashPlainly(object box) { throw null; }
        /// Whether its type is the program's own, and has a TryFormat that .NET prefers to ToString.
        public static bool FormatsItself(object x) { throw null; }
        /// Whether its type is known, and is not the library's.
        public static bool IsOwn(object x) { throw null; }
        /// Marks a new object in whose place the real library may give an older one.
        public static T Remade<T>(T x) { throw null; }
        /// ValueType.Equals of two boxes of one type.
        public static bool SameValue(object x, object y) { throw null; }
        public static T Construct<T>() { throw null; }
        /// What the default comparers do with two values that are not null.
        public static bool Equal<T>(T x, T y) { throw null; }
        public static int Compare<T>(T x, T y) { throw null; }
        /// Equal, but a struct's Equals runs on the variable and not on a copy.
        public static bool EqualAt<T>(ref T x, T y) { throw null; }

        public static ref T At<T>(T[] array, int index) { throw null; }
        public static ref T First<T>(Span<T> span) { throw null; }
        public static ref T First<T>(ReadOnlySpan<T> span) { throw null; }
        public static void Move<T>(ref T to, ref T from, int count) { throw null; }
        public static void Zero<T>(ref T first, int count) { throw null; }
        /// Zero, if the values hold references.
        public static void Release<T>(ref T first, int count) { throw null; }

        public static char CharAt(string text, int index) { throw null; }
        /// A new string of a part of one and a part of another.
        public static string Join(string x, int xStart, int xCount, string y, int yStart, int yCount) { throw null; }
        public static string Freeze(ref char first, int count) { throw null; }
        public static void Thaw(ref char to, string from, int start, int count) { throw null; }
        /// The first of count places at which two strings differ, or count.
        public static long Mismatch(string x, int xStart, string y, int yStart, int count) { throw null; }

        /// A delegate of the type of another that calls each of a list, which is then its Target.
        public static Delegate Combine(Delegate like, Delegate[] list) { throw null; }
        public static bool IsCombined(Delegate d) { throw null; }
        public static object Target(Delegate d) { throw null; }
        public static bool SameMethod(Delegate x, Delegate y) { throw null; }
    }
}
