package dev.skep.server.transport;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import org.apache.thrift.TException;

/// The calls of one binary connection. Its first byte tells whether it uses SASL.
final class Conversation {
    private Conversation() {}

    /// Answers calls until the connection ends or breaks the protocol.
    ///
    /// @param onAdmission run once, when the caller has shown that it is a client that may come in
    static void hold(InputStream input, OutputStream output, Caller caller, CallHandler handler, Runnable onAdmission) {
        try {
            PushbackInputStream unread = new PushbackInputStream(input);
            int first = unread.read();
            unread.unread(first);
            DataInputStream in = new DataInputStream(unread);
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(output));
            boolean framed = first == Sasl.START;
            boolean admitted = framed;
            if (framed) {
                Sasl.negotiate(in, out, caller);
                onAdmission.run();
            }
            InputStream calls = framed ? Sasl.unframed(in) : in;
            while (true) {
                Call call = CallReader.read(calls, caller);
                admitted = admitted || admit(caller, onAdmission);
                Reply reply = Reply.to(call, caller, handler);
                admitted = admitted || admit(caller, onAdmission);
                if (framed) {
                    out.writeInt(reply.length());
                }
                reply.sendTo(out);
                out.flush();
                reply.sent();
            }
        } catch (IOException | TException _) {
            // The peer has left, or has sent what cannot be answered. Either way nobody is there to tell.
        } finally {
            handler.disconnected(caller);
        }
    }

    private static boolean admit(Caller caller, Runnable onAdmission) {
        if (caller.isAdmitted()) {
            onAdmission.run();
        }
        return caller.isAdmitted();
    }
}
