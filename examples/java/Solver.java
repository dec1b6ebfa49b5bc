// javac -d classes Solver.java Json.java
// plyproof check --command "java -cp classes Solver"
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.HashMap;
import java.util.Map;

public class Solver {
    record Answer(double value, String move) {}

    /** Minimax with a table. Put your own search here. */
    static Answer search(Json positions, String name, Map<String, Answer> table) {
        Json position = positions.get(name);
        if (position.get("moves") == null) return new Answer(position.get("payoff").number(), null);
        if (table.containsKey(name)) return table.get(name);
        int side = position.get("player").text.equals("max") ? 1 : -1;
        Answer best = null;
        for (var move : position.get("moves").items.entrySet()) {
            double value = search(positions, move.getValue().text, table).value;
            if (best == null || side * value > side * best.value) best = new Answer(value, move.getKey());
        }
        table.put(name, best);
        return best;
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = input.readLine()) != null; ) {
            Json request = Json.parse(line), game = request.get("game");
            Answer answer = search(game.get("positions"), game.get("start").text, new HashMap<>());
            System.out.println("{\"id\":" + request.get("id").text + ",\"value\":" + answer.value
                    + ",\"move\":\"" + answer.move + "\"}");
        }
    }
}
