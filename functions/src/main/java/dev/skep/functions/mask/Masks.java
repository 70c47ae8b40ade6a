package dev.skep.functions.mask;

import dev.skep.core.Environment;
import dev.skep.core.settings.Setting;
import dev.skep.core.type.CharType;
import dev.skep.core.type.PrimitiveType;
import dev.skep.core.type.Type;
import dev.skep.core.type.Types;
import dev.skep.core.type.VarcharType;
import dev.skep.core.value.Values;
import dev.skep.core.vector.BytesBuilder;
import dev.skep.core.vector.FlatVector;
import dev.skep.core.vector.VectorBuilder;
import dev.skep.functions.BoundFunction;
import dev.skep.functions.CallSite;
import dev.skep.functions.Declare;
import dev.skep.functions.Example;
import dev.skep.functions.Kernel;
import dev.skep.functions.VectorFunction;
import dev.skep.functions.binary.Digests;
import dev.skep.functions.row.Value;
import java.util.ArrayList;
import java.util.List;

/// Replaces the letters and digits of text, the digits of an integer, or the parts of a date. Other types give NULL.
///
/// The optional arguments are constants, and -1 for any of them keeps what it would replace.
@Declare(
        name = "mask",
        usage = "mask(value[, upper, lower, digit, other, number, day, month, year])",
        doc =
                "`value` with capitals as `X`, small letters as `x` and digits as `n`; an integer's digits as 1; a date as 0000-01-01. The further arguments give other replacements, or -1 for none.")
@Declare(
        name = "mask_first_n",
        usage = "mask_first_n(value[, n, upper, lower, digit, other, number])",
        doc = "As `mask`, for the first `n` characters or digits (4 if not given).")
@Declare(name = "mask_last_n", usage = "mask_last_n(value[, n, ...])", doc = "As `mask`, for the last `n`.")
@Declare(
        name = "mask_show_first_n",
        usage = "mask_show_first_n(value[, n, ...])",
        doc = "As `mask`, for all but the first `n`.")
@Declare(
        name = "mask_show_last_n",
        usage = "mask_show_last_n(value[, n, ...])",
        doc = "As `mask`, for all but the last `n`.")
@Declare(
        name = "mask_hash",
        usage = "mask_hash(text)",
        doc =
                "The SHA-256 hash of `text`, or the SHA-512 one if `hive.masking.algo` is `sha512`; NULL for other types.")
@Example(sql = "mask('Ab-12')", result = "Xx-nn")
@Example(sql = "mask_first_n('Ab-12', 2)", result = "Xx-12")
@Example(sql = "mask_last_n(98765, 2)", result = "98711")
@Example(sql = "mask_show_first_n('1234-5678')", result = "1234-nnnn")
@Example(sql = "mask_show_last_n('1234-5678')", result = "nnnn-5678")
@Example(sql = "substr(mask_hash('ABC'), 1, 16)", result = "b5d4045c3f466fa9")
public final class Masks implements VectorFunction {
    public static final Setting<String> ALGORITHM =
            Setting.text("hive.masking.algo", "sha256", "The hash that `mask_hash` takes: `sha256` or `sha512`.");

    @Override
    public BoundFunction bind(CallSite call) {
        call.requireArity(1, call.name().equals("mask_hash") ? 1 : 10);
        if (Types.isNested(call.type(0))) {
            throw call.wrongArguments("It takes a primitive value.");
        }
        for (int i = 1; i < call.arity(); i++) {
            call.constant(i);
        }
        boolean hashes = call.name().equals("mask_hash");
        Type result = switch (call.type(0)) {
            case CharType _ when hashes -> new CharType(CharType.MAX_LENGTH);
            case VarcharType _ when hashes -> new VarcharType(VarcharType.MAX_LENGTH);
            default -> call.type(0);
        };
        List<Type> parameters = new ArrayList<>(call.types());
        if (hashes && result instanceof CharType) {
            // That cast keeps the padding, which Hive hashes too.
            parameters.set(0, PrimitiveType.BINARY);
        }
        return call.bound(result, parameters).acceptingNulls();
    }

    @Override
    public Kernel kernel(BoundFunction function, Environment environment) {
        Type type = function.resultType();
        Mask mask = new Mask(function);
        Digests.Hasher hasher = function.name().equals("mask_hash") ? new Digests.Hasher() : null;
        String algorithm = environment.settings().get(ALGORITHM).equalsIgnoreCase("sha512") ? "SHA-512" : "SHA-256";
        Value value = new Value(type);
        return (arguments, size, scratch) -> {
            FlatVector values = arguments[0].flatten(scratch);
            VectorBuilder out = VectorBuilder.of(type);
            for (int row = 0; row < size; row++) {
                value.point(values, row);
                if (hasher == null || value.isNull() || !Types.isText(type)) {
                    Values.append(type, out, hasher != null || value.isNull() ? null : mask.apply(value));
                } else {
                    hasher.append(algorithm, value.asBytes(), (BytesBuilder) out);
                }
            }
            return out.build();
        };
    }
}
