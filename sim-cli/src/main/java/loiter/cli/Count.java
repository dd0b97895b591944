package loiter.cli;

import org.apache.commons.lang3.math.NumberUtils;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an option that counts something. */
final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
        int count = NumberUtils.toInt(text, 0);
        if (count < 1) {
            throw new TypeConversionException("expected a whole number from 1 up, not '" + text + "'");
        }
        return count;
    }
}
