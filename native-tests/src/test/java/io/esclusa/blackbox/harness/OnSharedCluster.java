package io.esclusa.blackbox.harness;

import io.esclusa.blackbox.client.Account;
import io.esclusa.blackbox.client.FunctionsClient;
import io.esclusa.blackbox.client.MnsClient;

/** The base of most tests: the shared instances A and B, and a new account for each test. */
public abstract class OnSharedCluster {
    protected final Instance a = Cluster.shared().a();
    protected final Instance b = Cluster.shared().b();
    protected final Account account = Cluster.shared().newAccount();

    /** The account's functions on A. */
    protected final FunctionsClient functions = a.functions(account);

    /** The account's MNS API on A. */
    protected final MnsClient mns = a.mns(account);
}
