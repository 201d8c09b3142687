package io.esclusa.pipeline;

import io.esclusa.call.Call;
import io.esclusa.call.Caller;
import io.esclusa.call.Gate;
import io.esclusa.call.Hangup;
import io.esclusa.call.Witness;
import io.esclusa.call.Work;
import io.esclusa.command.Command;
import io.esclusa.command.Services;
import io.esclusa.hold.Hold;
import io.esclusa.loop.Loop;
import io.esclusa.throttle.Overrun;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one way in for every interface: a call passes each gate in turn, and only then does its command run. */
public final class Pipeline {
    private final Loop loop;
    private final List<Gate> gates;
    private final Hold hold;
    private final Services services;
    private final List<Witness> witnesses;

    public Pipeline(Loop loop, List<Gate> gates, Hold hold, Services services, List<Witness> witnesses) {
        this.witnesses = witnesses;
        this.loop = loop;
        this.gates = gates;
        this.hold = hold;
        this.services = services;
    }

    /** Any thread may call this. The result arrives on the loop, and fails with an {@link ApiException} if refused. */
    public <R> Future<R> submit(Caller caller, Hangup hangup, Command<R> command) {
        Call call = new Call(
                caller,
                command.operation(),
                command.resource(),
                command.cost(),
                hangup,
                loop.millis(),
                new Work(command.bytes()));
        Passage<R> passage = new Passage<>(call, command);
        loop.execute(passage::proceed);
        return passage.answer.future();
    }

    /** A call on its way through. Nothing refers to it during a hold, so the command's message bodies are freed. */
    private final class Passage<R> {
        private final Call call;
        private final Command<R> command;
        private final Promise<R> answer = Promise.promise();
        private int passed;

        Passage(Call call, Command<R> command) {
            this.call = call;
            this.command = command;
            passed = command.passesGates() && !call.caller().isOperator() ? 0 : gates.size();
        }

        void proceed() {
            try {
                while (passed < gates.size()) {
                    Future<Void> admission = gates.get(passed++).admit(call);
                    if (!admission.succeeded()) {
                        admission.onComplete(admitted -> proceed(), this::refuse);
                        return;
                    }
                }
                if (call.hangup().happened()) {
                    refuse(Hangup.failure());
                } else {
                    for (Witness witness : witnesses) {
                        witness.admitted(call);
                    }
                    command.run(call, services).onComplete(this::complete, this::refuse);
                }
            } catch (RuntimeException failure) {
                refuse(failure);
            }
        }

        private void complete(R result) {
            call.work().finish();
            tellWitnesses(null);
            answer.complete(result);
        }

        private void tellWitnesses(@Nullable Throwable failure) {
            for (Witness witness : witnesses) {
                witness.ended(call, failure);
            }
        }

        private void refuse(Throwable failure) {
            tellWitnesses(failure);
            if (failure instanceof Overrun overrun) {
                call.work().abandon();
                int heldMillis = hold.refuse(call, overrun, answer);
                for (Witness witness : witnesses) {
                    witness.held(call, overrun.policy(), heldMillis);
                }
            } else {
                call.work().finish();
                answer.fail(failure);
            }
        }
    }
}
