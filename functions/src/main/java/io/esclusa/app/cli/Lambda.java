package io.esclusa.app.cli;

import io.esclusa.app.error.CannotStart;
import io.esclusa.app.lambda.LambdaLoop;
import io.esclusa.app.lambda.RuntimeApi;
import io.esclusa.app.launch.Environment;
import io.esclusa.app.launch.Launcher;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "lambda",
        description = "Serve as an AWS Lambda function.",
        footer = {"", "It takes the environment of serve, and needs ESCLUSA_DB_URL."})
final class Lambda implements Callable<Integer> {
    @Override
    public Integer call() {
        if (System.getenv(RuntimeApi.ADDRESS) == null) {
            throw new CannotStart(RuntimeApi.ADDRESS + " is not set. Outside AWS Lambda, use `esclusa serve`.");
        }
        // Only this process calls the port. It is frozen between invocations, so nothing may run in the background.
        System.setProperty("quarkus.http.host", LambdaLoop.HOST);
        System.setProperty("quarkus.http.port", "0");
        System.setProperty("esclusa.maintenance.interval-millis", "0");
        return Launcher.serveUnder(LambdaLoop.class, new Environment(System.getenv()));
    }
}
