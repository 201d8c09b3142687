package io.esclusa.bench.load;

/** An interface of Esclusa's, with the calls that no peer is asked. */
public interface OwnDialect extends Dialect {
    /** A call as the MNS API and the functions spell it. */
    record Other(String method, String target, String xml, String function, String json) {}

    byte[] changeVisibility(String handle);

    byte[] other(Other call);
}
