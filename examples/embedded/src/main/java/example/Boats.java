package example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/// Fills a table in the warehouse `target/warehouse`, and queries it.
public final class Boats {
    public static void main(String[] arguments) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:skep:target/warehouse");
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS trips (boat STRING, miles INT) STORED AS ORC");
            statement.execute("INSERT OVERWRITE TABLE trips VALUES ('Gull', 12), ('Wren', 7), ('Gull', 30)");
            try (ResultSet rows =
                    statement.executeQuery("SELECT boat, sum(miles) FROM trips GROUP BY boat ORDER BY boat")) {
                while (rows.next()) {
                    System.out.println(rows.getString(1) + " " + rows.getLong(2));
                }
            }
        }
    }
}
