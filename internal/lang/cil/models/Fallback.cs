using System;

// What most code needs of the class library, beyond the other models, where no runtime is installed.
namespace Cosym.Fallback
{
    [Model("System.Void"), Fallback] struct VoidModel { }
    [Model("System.IntPtr"), Fallback] struct IntPtrModel { }
    [Model("System.UIntPtr"), Fallback] struct UIntPtrModel { }
    [Model("System.RuntimeTypeHandle"), Fallback] struct TypeHandleModel { }
    [Model("System.RuntimeFieldHandle"), Fallback] struct FieldHandleModel { }

    [Model("System.IDisposable"), Fallback] interface IDisposableModel { void Dispose(); }
    [Model("System.IComparable`1"), Fallback] interface IComparableModel<in T> { int CompareTo(T other); }
    [Model("System.IEquatable`1"), Fallback] interface IEquatableModel<T> { bool Equals(T other); }

    [Model("System.Action"), Fallback] delegate void Action0();
    [Model("System.Action`1"), Fallback] delegate void Action1<in A>(A a);
    [Model("System.Action`2"), Fallback] delegate void Action2<in A, in B>(A a, B b);
    [Model("System.Func`1"), Fallback] delegate R Func0<out R>();
    [Model("System.Func`2"), Fallback] delegate R Func1<in A, out R>(A a);
    [Model("System.Func`3"), Fallback] delegate R Func2<in A, in B, out R>(A a, B b);
    [Model("System.Predicate`1"), Fallback] delegate bool Predicate1<in A>(A a);

    [Model("System.Runtime.CompilerServices.RuntimeHelpers"), Fallback]
    static class RuntimeHelpersModel
    {
        public static extern void InitializeArray(Array array, RuntimeFieldHandle data);
    }

    [Model("System.SystemException"), Fallback] class SystemModel : Exception { }
    [Model("System.ArithmeticException"), Fallback] class ArithmeticModel : SystemException { }
    [Model("System.OverflowException"), Fallback] class OverflowModel : ArithmeticException { }
    [Model("System.DivideByZeroException"), Fallback] class DivideByZeroModel : ArithmeticException { }
    [Model("System.ArgumentException"), Fallback] class ArgumentModel : SystemException { }
    [Model("System.ArgumentNullException"), Fallback] class ArgumentNullModel : ArgumentException { }
    [Model("System.ArgumentOutOfRangeException"), Fallback] class ArgumentOutOfRangeModel : ArgumentException { }
    [Model("System.InvalidOperationException"), Fallback] class InvalidOperationModel : SystemException { }
    [Model("System.ObjectDisposedException"), Fallback] class ObjectDisposedModel : InvalidOperationException { }
    [Model("System.NullReferenceException"), Fallback] class NullReferenceModel : SystemException { }
    [Model("System.IndexOutOfRangeException"), Fallback] class IndexOutOfRangeModel : SystemException { }
    [Model("System.InvalidCastException"), Fallback] class InvalidCastModel : SystemException { }
    [Model("System.ArrayTypeMismatchException"), Fallback] class ArrayTypeMismatchModel : SystemException { }
    [Model("System.FormatException"), Fallback] class FormatModel : SystemException { }
    [Model("System.NotSupportedException"), Fallback] class NotSupportedModel : SystemException { }
    [Model("System.NotImplementedException"), Fallback] class NotImplementedModel : SystemException { }
    [Model("System.TypeInitializationException"), Fallback] class TypeInitializationModel : SystemException { }
    [Model("System.Collections.Generic.KeyNotFoundException"), Fallback] class KeyNotFoundModel : SystemException { }
}
