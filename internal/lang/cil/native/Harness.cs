using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.Serialization;

/// Makes the calls of a script, one a line (see script.go), and appends a line to a file for the outcome of each.
public static class Harness
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

    static readonly Dictionary<string, object> made = new Dictionary<string, object>();
    static readonly List<Queue<object>> answers = new List<Queue<object>>();
    static Queue<string> words;
    static Assembly target;

    static void Main(string[] args)
    {
        CultureInfo.CurrentCulture = CultureInfo.CurrentUICulture = CultureInfo.InvariantCulture;
        string[] lines = File.ReadAllLines(args[0]);
        words = new Queue<string>(lines[0].Split(' '));
        target = ReadAssembly();
        foreach (string line in lines.Skip(1))
        {
            words = new Queue<string>(line.Split(' '));
            made.Clear();
            File.AppendAllText(args[1], Outcome() + "\n");
        }
    }

    static string Outcome()
    {
        Func<object[], object> call;
        MethodBase method;
        object[] args;
        Action<List<object>>[] later;
        try
        {
            method = ReadMethod();
            args = ReadValues();
            call = Caller(method);
            later = ReadList(ReadLater);
        }
        catch (Exception e) { return "unmade " + Describe(e.GetBaseException()); }
        List<string>[] before = args.Select(arg => Observer.Facts(arg, null)).ToArray();
        object result;
        try
        {
            var results = new List<object> { (result = call(args)) };
            foreach (var next in later) next(results);
        }
        catch (Exception e)
        {
            var frames = new StackTrace(e is TypeInitializationException ? e.GetBaseException() : e).GetFrames() ?? new StackFrame[0];
            var inTarget = frames.Select(f => f.GetMethod()).FirstOrDefault(m => m?.DeclaringType?.Assembly == target);
            return "threw " + Describe(e) + " " + (inTarget?.MetadataToken ?? 0);
        }
        var facts = Shows(method) ? Observer.Facts(result, (method as MethodInfo)?.ReturnType).Select(fact => "result" + fact).ToList() : new List<string>();
        for (int i = 0; i < args.Length; i++)
            facts.AddRange(Observer.Facts(args[i], null).Except(before[i]).Select(fact => i + fact));
        return "returned " + Encode(string.Join("\n", facts));
    }

    /// A call of one of the results so far, which adds its own.
    static Action<List<object>> ReadLater()
    {
        int on = ReadInt();
        Func<object[], object> call = Caller(ReadMethod());
        object[] args = ReadValues();
        return results => results.Add(call(new[] { results[on] }.Concat(args).ToArray()));
    }

    /// Whether a method has a result that can be boxed.
    static bool Shows(MethodBase method)
    {
        Type type = (method as MethodInfo)?.ReturnType ?? method.DeclaringType;
        return type != typeof(void) && !type.IsByRef && !type.IsPointer && !type.CustomAttributes.Any(a => a.AttributeType.Name == "IsByRefLikeAttribute");
    }

    static string Describe(Exception e)
    {
        // An override of Message is code that the engine has not run.
        bool safe = e.GetType().GetMethod("get_Message", Type.EmptyTypes).DeclaringType.Assembly == typeof(object).Assembly;
        // So is what these put into their messages: those of the inner exceptions, and the text of a value.
        if (e is AggregateException) safe = false;
        if (e is ArgumentOutOfRangeException)
            safe = e.GetType() == typeof(ArgumentOutOfRangeException) && IsPlain(((ArgumentOutOfRangeException)e).ActualValue);
        Type type = e.GetType().IsGenericType ? e.GetType().GetGenericTypeDefinition() : e.GetType();
        return Encode(type.FullName) + " " + Encode(safe ? e.Message : "");
    }

    static bool IsPlain(object x) => x == null || x is string || x is decimal || x is Enum || x.GetType().IsPrimitive;

    static string Encode(string text) => "x" + string.Concat(text.Select(c => ((int)c).ToString("x4")));

    static string ReadText()
    {
        string hex = words.Dequeue();
        return new string(Enumerable.Range(0, hex.Length / 4).Select(i => (char)Convert.ToUInt16(hex.Substring(1 + 4 * i, 4), 16)).ToArray());
    }

    static int ReadInt() => int.Parse(words.Dequeue());

    static T[] ReadList<T>(Func<T> read) => Enumerable.Range(0, ReadInt()).Select(_ => read()).ToArray();

    static object[] ReadValues() => ReadList(ReadValue);

    static Assembly ReadAssembly() => words.Dequeue() == "file" ? Assembly.LoadFrom(ReadText()) : Assembly.Load(ReadText());

    static Type ReadType()
    {
        if (words.Dequeue() == "array")
        {
            int rank = ReadInt();
            return rank == 0 ? ReadType().MakeArrayType() : ReadType().MakeArrayType(rank);
        }
        Type type = ReadAssembly().ManifestModule.ResolveType(ReadInt());
        Type[] args = ReadList(ReadType);
        return args.Length == 0 ? type : type.MakeGenericType(args);
    }

    static MemberInfo ReadMember()
    {
        Type owner = ReadType();
        int token = ReadInt();
        return owner.GetMembers(Own).First(m => m.MetadataToken == token);
    }

    static MethodBase ReadMethod()
    {
        var method = (MethodBase)ReadMember();
        Type[] args = ReadList(ReadType);
        return args.Length == 0 ? method : ((MethodInfo)method).MakeGenericMethod(args);
    }

    static object ReadValue()
    {
        string kind = words.Dequeue();
        if (kind == "null") return null;
        string id = words.Dequeue();
        if (kind == "same") return made[id];
        if (kind == "text") return made[id] = ReadText();
        Type type = ReadType();
        if (kind == "bits") return made[id] = FromBits(type, ulong.Parse(words.Dequeue()));
        if (kind == "array") return ReadArray(id, type);
        if (kind == "stub") return ReadStub(id, type);
        object x = made[id] = kind == "new" ? Make(ReadMethod(), ReadValues()) : FormatterServices.GetUninitializedObject(type);
        return ReadSteps(x);
    }

    static object Make(MethodBase maker, object[] args) =>
        maker.IsConstructor ? ((ConstructorInfo)maker).Invoke(args) : maker.IsStatic ? maker.Invoke(null, args) : maker.Invoke(args[0], args.Skip(1).ToArray());

    static object ReadSteps(object x)
    {
        for (int steps = ReadInt(); steps > 0; steps--)
        {
            if (words.Dequeue() == "set") ((FieldInfo)ReadMember()).SetValue(x, ReadValues()[0]);
            else ReadMethod().Invoke(x, ReadValues());
        }
        return x;
    }

    static object FromBits(Type type, ulong bits)
    {
        if (type.IsEnum) return Enum.ToObject(type, bits);
        if (type == typeof(IntPtr)) return (IntPtr)(long)bits;
        if (type == typeof(UIntPtr)) return (UIntPtr)bits;
        Array one = Array.CreateInstance(type, 1);
        Buffer.BlockCopy(BitConverter.GetBytes(bits), 0, one, 0, Buffer.ByteLength(one));
        return one.GetValue(0);
    }

    static object ReadArray(string id, Type element)
    {
        int[] extents = ReadList(ReadInt), at = new int[extents.Length];
        Array array = Array.CreateInstance(element, extents);
        made[id] = array;
        for (int count = ReadInt(); count > 0; count--)
        {
            for (int index = ReadInt(), i = at.Length - 1; i >= 0; index /= extents[i--]) at[i] = index % extents[i];
            array.SetValue(ReadValue(), at);
        }
        return array;
    }

    public static T Answer<T>(int method) => answers[method].Count > 0 ? (T)(answers[method].Dequeue() ?? default(T)) : default(T);

    static Type[] ParamsOf(MethodBase method) => method.GetParameters().Select(p => p.ParameterType).ToArray();

    static object ReadStub(string id, Type type)
    {
        var methods = ReadList(ReadMethod).Cast<MethodInfo>().ToArray();
        var queues = methods.Select(_ => new Queue<object>()).ToArray();
        int first = answers.Count;
        answers.AddRange(queues);
        object stub = made[id] = typeof(Delegate).IsAssignableFrom(type) ? StubDelegate(type, methods[0], first) : StubObject(type, methods, first);
        foreach (var queue in queues)
            foreach (object result in ReadValues()) queue.Enqueue(result);
        return ReadSteps(stub);
    }

    static void EmitAnswer(ILGenerator code, MethodInfo method, int number)
    {
        if (method.ReturnType != typeof(void))
        {
            code.Emit(OpCodes.Ldc_I4, number);
            code.Emit(OpCodes.Call, typeof(Harness).GetMethod("Answer").MakeGenericMethod(method.ReturnType));
        }
        code.Emit(OpCodes.Ret);
    }

    static object StubDelegate(Type type, MethodInfo invoke, int number)
    {
        var stub = new DynamicMethod("stub", invoke.ReturnType, ParamsOf(invoke), typeof(Harness).Module, true);
        EmitAnswer(stub.GetILGenerator(), invoke, number);
        return stub.CreateDelegate(type);
    }

    static object StubObject(Type type, MethodInfo[] methods, int first)
    {
        var module = AssemblyBuilder.DefineDynamicAssembly(new AssemblyName("Stub" + first), AssemblyBuilderAccess.Run).DefineDynamicModule("Stub");
        var stub = module.DefineType("Stub", TypeAttributes.Public, type.IsInterface ? typeof(object) : type, type.IsInterface ? new[] { type } : Type.EmptyTypes);
        stub.DefineConstructor(MethodAttributes.Private, CallingConventions.Standard, Type.EmptyTypes).GetILGenerator().ThrowException(typeof(NotSupportedException));
        foreach (MethodInfo method in methods)
        {
            var body = stub.DefineMethod("m" + first, MethodAttributes.Private | MethodAttributes.Virtual | MethodAttributes.NewSlot | MethodAttributes.Final, method.ReturnType, ParamsOf(method));
            EmitAnswer(body.GetILGenerator(), method, first++);
            stub.DefineMethodOverride(body, method);
        }
        return FormatterServices.GetUninitializedObject(stub.CreateType());
    }

    /// Reflection cannot pass spans, nor references that alias, so the call is compiled. Both come as arrays.
    static Func<object[], object> Caller(MethodBase method)
    {
        if (method.Name == ".cctor")
            return _ => { RuntimeHelpers.RunClassConstructor(method.DeclaringType.TypeHandle); return null; };
        var caller = new DynamicMethod("call", typeof(object), new[] { typeof(object[]) }, typeof(Harness).Module, true);
        ILGenerator code = caller.GetILGenerator();
        var types = ParamsOf(method).ToList();
        Type owner = method.DeclaringType;
        if (!method.IsStatic && !method.IsConstructor) types.Insert(0, owner.IsValueType ? owner.MakeByRefType() : owner);
        for (int i = 0; i < types.Count; i++) EmitArgument(code, types[i], i);
        if (method.IsConstructor) code.Emit(OpCodes.Newobj, (ConstructorInfo)method);
        else code.Emit(method.IsStatic || owner.IsValueType ? OpCodes.Call : OpCodes.Callvirt, (MethodInfo)method);
        Type result = (method as MethodInfo)?.ReturnType ?? owner;
        if (Shows(method)) code.Emit(OpCodes.Box, result);
        else
        {
            if (result != typeof(void)) code.Emit(OpCodes.Pop);
            code.Emit(OpCodes.Ldnull);
        }
        code.Emit(OpCodes.Ret);
        return (Func<object[], object>)caller.CreateDelegate(typeof(Func<object[], object>));
    }

    static void EmitArgument(ILGenerator code, Type type, int index)
    {
        if (type.IsPointer)
        {
            code.Emit(OpCodes.Ldc_I4_0);
            code.Emit(OpCodes.Conv_U);
            return;
        }
        code.Emit(OpCodes.Ldarg_0);
        code.Emit(OpCodes.Ldc_I4, index);
        code.Emit(OpCodes.Ldelem_Ref);
        if (type.IsByRef)
        {
            code.Emit(OpCodes.Castclass, type.GetElementType().MakeArrayType());
            code.Emit(OpCodes.Ldc_I4_0);
            code.Emit(OpCodes.Ldelema, type.GetElementType());
        }
        else if (type.Namespace == "System" && (type.Name == "Span`1" || type.Name == "ReadOnlySpan`1"))
        {
            Type array = type.GetGenericArguments()[0].MakeArrayType();
            code.Emit(OpCodes.Castclass, array);
            code.Emit(OpCodes.Newobj, type.GetConstructor(new[] { array }));
        }
        else code.Emit(OpCodes.Unbox_Any, type);
    }
}
