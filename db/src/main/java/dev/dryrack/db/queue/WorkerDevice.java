package dev.dryrack.db.queue;

import dev.dryrack.kind.RealDevice;
import dev.dryrack.schema.Doc;

@Doc("A real device, and the worker that has it.")
public record WorkerDevice(
        @Doc("The model: what a job gives as its device.") String name,
        @Doc("The worker's id.") String worker,
        @Doc("Its place among that worker's devices.") int index,
        RealDevice device) {}
