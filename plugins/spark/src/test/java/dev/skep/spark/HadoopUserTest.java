package dev.skep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.SaslRpcServer.AuthMethod;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.spark.SecurityManager;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import scala.Option;

/// What one application leaves with the Hadoop user, as Spark's own classes see it.
class HadoopUserTest {
    @Test
    void losesTheSecretOfYarnAndNothingElse() throws IOException {
        UserGroupInformation ann = UserGroupInformation.createRemoteUser("ann", AuthMethod.KERBEROS);
        ann.addToken(new Text("hdfs"), new Token<>());
        UserGroupInformation.setLoginUser(ann);
        String ofYarn = secretOn("yarn");
        assertThat(secretOn("spark://127.0.0.1:7077")).isEqualTo(ofYarn).isNotEqualTo("given");

        HadoopUser.forgetSecret();

        assertThat(secretOn("spark://127.0.0.1:7077")).isEqualTo("given");
        assertThat(UserGroupInformation.getLoginUser()).isSameAs(ann);
        assertThat(ann.getTokens()).hasSize(1);
    }

    /// The one that an application would use. Nothing is started.
    private static String secretOn(String master) {
        SparkConf conf = new SparkConf(false)
                .setMaster(master)
                .set("spark.authenticate", "true")
                .set(SparkSettings.SECRET, "given");
        SecurityManager manager =
                new SecurityManager(conf, Option.empty(), SecurityManager.$lessinit$greater$default$3());
        manager.initializeAuth();
        return manager.getSecretKey();
    }
}
