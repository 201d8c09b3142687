package io.esclusa.command;


/** What commands act on. */
public record Services(
        Accounts accounts, Queues queues, Census census, Sending sending, Receiving receiving, Settling settling) {}
