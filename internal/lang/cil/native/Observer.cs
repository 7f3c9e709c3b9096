using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;

/// Says what a test can assert of a value, and runs none of the program's code to do so.
/// A fact is the C# that leads from the value to a part of it, a tab, and a literal or "not null".
static class Observer
{
    const int MaxDepth = 3, MaxElements = 16, MaxText = 2000;
    const BindingFlags Visible = BindingFlags.Public | BindingFlags.Instance;

    /// Without a static type, the value is taken to be seen as what it is.
    public static List<string> Facts(object value, Type type)
    {
        var facts = new List<string>();
        Add(facts, "", value, type ?? value?.GetType() ?? typeof(object), 0);
        return facts;
    }

    static void Add(List<string> facts, string path, object value, Type type, int depth)
    {
        string literal = Literal(value);
        if (literal != null)
        {
            facts.Add(path + "\t" + literal);
            return;
        }
        int known = facts.Count;
        if (Nullable.GetUnderlyingType(type) != null) Add(facts, path + ".Value", value, Nullable.GetUnderlyingType(type), depth);
        else if (depth == MaxDepth) { }
        else if (type.IsArray && type.GetArrayRank() == 1) AddElements(facts, path, ".Length", (IList)value, type.GetElementType(), depth);
        else if (value.GetType() == type && type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>))
            AddElements(facts, path, ".Count", (IList)value, type.GetGenericArguments()[0], depth);
        else if (type.Namespace?.StartsWith("System") != true || type.Name.StartsWith("ValueTuple") || type.Name.StartsWith("KeyValuePair"))
        {
            foreach (FieldInfo field in type.GetFields(Visible).OrderBy(f => f.MetadataToken))
                AddField(facts, path + "." + field.Name, field, value, depth);
            foreach (PropertyInfo property in type.GetProperties(Visible).OrderBy(p => p.MetadataToken))
                AddField(facts, path + "." + property.Name, FieldOf(property), value, depth);
        }
        if (facts.Count == known && !type.IsValueType) facts.Add(path + "\tnot null");
    }

    static void AddField(List<string> facts, string path, FieldInfo field, object owner, int depth)
    {
        if (field != null && !field.FieldType.IsPointer && !path.Contains("<")) Add(facts, path, field.GetValue(owner), field.FieldType, depth + 1);
    }

    static void AddElements(List<string> facts, string path, string length, IList list, Type element, int depth)
    {
        facts.Add(path + length + "\t" + list.Count);
        for (int i = 0; i < Math.Min(list.Count, MaxElements); i++) Add(facts, path + "[" + i + "]", list[i], element, depth + 1);
    }

    /// The field that a property only reads, as optimised or unoptimised code does, or null.
    static FieldInfo FieldOf(PropertyInfo property)
    {
        MethodInfo getter = property.GetGetMethod();
        if (getter == null || getter.IsVirtual && !getter.IsFinal || property.GetIndexParameters().Length > 0) return null;
        byte[] code = getter.GetMethodBody()?.GetILAsByteArray().SkipWhile(op => op == 0).ToArray();
        if (code == null || code.Length < 7 || code[0] != 0x02 || code[1] != 0x7b) return null;
        if (!new[] { "2A", "0A-2B-00-06-2A", "0A-38-00-00-00-00-06-2A" }.Contains(BitConverter.ToString(code, 6))) return null;
        FieldInfo field = getter.Module.ResolveField(BitConverter.ToInt32(code, 2), getter.DeclaringType.GetGenericArguments(), null);
        return field.FieldType == property.PropertyType ? field : null;
    }

    static string Literal(object value)
    {
        if (value == null) return "null";
        Type type = value.GetType();
        if (type.IsEnum)
        {
            if (!type.IsVisible || type.IsGenericType) return null;
            string name = type.FullName.Replace('+', '.'), constant = Enum.GetName(type, value);
            return constant != null ? name + "." + constant : "(" + name + ")(" + ((Enum)value).ToString("D") + ")";
        }
        string digits = (value as IConvertible) != null && (type.IsPrimitive || value is decimal) ? Convert.ToString(value, CultureInfo.InvariantCulture) : null;
        switch (Type.GetTypeCode(type))
        {
            case TypeCode.String: return ((string)value).Length > MaxText ? null : Quote((string)value, '"');
            case TypeCode.Char: return Quote(digits, '\'');
            case TypeCode.Boolean: return digits.ToLowerInvariant();
            case TypeCode.Int32: return digits;
            case TypeCode.UInt32: return digits + "U";
            case TypeCode.Int64: return digits + "L";
            case TypeCode.UInt64: return digits + "UL";
            case TypeCode.Decimal: return digits + "m";
            case TypeCode.Byte: return "(byte)" + digits;
            case TypeCode.SByte: return "(sbyte)(" + digits + ")";
            case TypeCode.Int16: return "(short)(" + digits + ")";
            case TypeCode.UInt16: return "(ushort)" + digits;
            case TypeCode.Single: return Float("float", (float)value, ((float)value).ToString("G9") + "f");
            case TypeCode.Double: return Float("double", (double)value, ((double)value).ToString("G17") + "d");
            default: return null;
        }
    }

    static string Float(string keyword, double value, string digits) =>
        double.IsNaN(value) ? keyword + ".NaN" : double.IsInfinity(value) ? keyword + (value > 0 ? ".PositiveInfinity" : ".NegativeInfinity") : digits;

    static string Quote(string text, char quote) =>
        quote + string.Concat(text.Select(c => c == quote || c == '\\' ? "\\" + c : c < ' ' || c > '~' ? "\\u" + ((int)c).ToString("x4") : c.ToString())) + quote;
}
