package dev.skep.spark;

import java.io.IOException;
import java.security.PrivilegedAction;
import javax.security.auth.Subject;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SecurityManager$;

/// The user as whom Spark's Hadoop client acts, who outlives each application.
final class HadoopUser {
    private HadoopUser() {}

    /// On YARN, Spark leaves an application's secret with the user, and prefers it to the one in a later application's
    /// settings. That one's master would then turn it away. The user's Kerberos login and tokens stay.
    static void forgetSecret() {
        try {
            // The user itself hands out only copies of its credentials.
            UserGroupInformation.getCurrentUser()
                    .doAs((PrivilegedAction<Subject>) Subject::current)
                    .getPrivateCredentials(Credentials.class)
                    .forEach(credentials -> credentials.removeSecretKey(SecurityManager$.MODULE$.SECRET_LOOKUP_KEY()));
        } catch (IOException _) {
            // Nobody could log in, so nobody holds a secret.
        }
    }
}
