import java.nio.CharBuffer;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Just enough JSON for plyproof's requests, which have no spaces between tokens.
 * Strings keep their escapes, so they can be written back as they are.
 */
class Json {
    String text; // of a string, a number or null
    final Map<String, Json> items = new LinkedHashMap<>(); // an array's keys are "0", "1", ...

    static Json parse(String line) {
        return new Json(CharBuffer.wrap(line));
    }

    Json get(String key) {
        return items.get(key);
    }

    double number() {
        return Double.parseDouble(text);
    }

    private Json(CharBuffer rest) {
        char first = rest.get();
        var token = new StringBuilder();
        if (first == '{' || first == '[') {
            do {
                String key = first == '{' ? new Json(rest).text : "" + items.size();
                if (first == '{') rest.get(); // the colon
                items.put(key, new Json(rest));
            } while (rest.get() == ',');
        } else if (first == '"') {
            for (char next; (next = rest.get()) != '"'; ) {
                token.append(next);
                if (next == '\\') token.append(rest.get());
            }
        } else {
            token.append(first);
            while (",]}".indexOf(rest.charAt(0)) < 0) token.append(rest.get());
        }
        text = token.toString();
    }
}
