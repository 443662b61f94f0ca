"""Runs under MicroPython: a `machine` and a `time` with a Pico's behaviour, and a clock of their own."""

import time as real_time

TICKS_MASK = 0x3FFFFFFF
GP7_COUNTER = 0x40050000 + 0x14 * 3
GPIO_OUT, GPIO_OUT_XOR = 0xD0000010, 0xD000001C
SERIAL_PACKET = 0x50100090
WATCHDOG, RESET_CHOICE = 0x40058000, 0x40010008
GP7_COUNTING = {GP7_COUNTER: 0x21, GP7_COUNTER + 4: 0x10, GP7_COUNTER + 0x10: 0xFFFF}


class WatchdogReset(BaseException):
    pass


class World:
    """Everything outside the chip. Time passes only while the firmware sleeps."""

    def __init__(self):
        self.ms = 0
        self.outputs = [None] * 30
        self.functions = [None] * 30
        self.pulled_up = [False] * 30
        self.handlers = [None] * 30
        self.driven = [None] * 30
        self.release_at = [0] * 30
        self.registers = {}
        self.oscillator = "absent"
        self.edges = 0
        self.hz = 0
        self.pwm_running = False
        self.battery_mv = 9000  # not a float, whose arithmetic would allocate
        self.naps = 0
        self.longest_nap = 0
        self.on_sleep = None
        self.usb = None  # a fake_usb.Usb, which fake_console plugs in
        self.waits = 0
        self.napping = False
        self.deaf_naps = False  # whether an edge during a nap goes unnoticed
        self.hang_next_nap = False
        self.press_at_hang = None  # a pin, and for how many ms
        self.watchdog_at = 0  # 0 while it is off
        self.resets = 0

    def drive(self, pin, level):
        before = self.level(pin)
        self.driven[pin] = level
        if self.level(pin) != before and self.handlers[pin] and not (self.napping and self.deaf_naps):
            self.handlers[pin](None)

    def tap(self, pin, ms=80):
        self.release_at[pin] = self.ms + ms
        self.drive(pin, 0)

    def level(self, pin):
        if pin == 7 and self.oscillator != "absent":
            return 0
        if self.driven[pin] is not None:
            return self.driven[pin]
        return int(self.pulled_up[pin])

    def lamps(self):
        return [face for face in range(1, 7) if self.outputs[15 + face]]

    def sounding(self):
        return self.functions[12] == 4 and self.pwm_running

    def pass_time(self, ms):
        self.ms += ms
        if self.oscillator == "healthy" and self.outputs[8] and self.functions[7] == 4:
            self.edges += 69 * ms
        for pin in range(30):
            if self.release_at[pin] and self.ms >= self.release_at[pin]:
                self.release_at[pin] = 0
                self.drive(pin, None)
        if self.watchdog_at and self.ms >= self.watchdog_at:
            self.watchdog_at = 0
            # With its ring oscillator stopped by a nap, the chip boots only if that is reset too.
            if not self.napping or self.registers.get(RESET_CHOICE, 0) & 1:
                self.reset()
        self.on_sleep()

    def reset(self):
        self.resets += 1
        self.kept = dict(self.registers)  # The firmware's `finally` blocks run here, but not on a chip.
        self.napping = False
        for pin in range(30):
            self.outputs[pin] = self.functions[pin] = self.handlers[pin] = None
        raise WatchdogReset


world = World()


class Pin:
    IN, OUT, ALT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 3, 1, 4, 8

    def __init__(self, number, mode=None, pull=None, value=None, alt=None):
        self.number = number
        if mode is not None:
            self.init(mode, pull, value, alt)

    def init(self, mode, pull=None, value=None, alt=None):
        world.outputs[self.number] = value if mode == Pin.OUT else None
        world.functions[self.number] = alt
        world.pulled_up[self.number] = pull == Pin.PULL_UP

    def irq(self, handler, trigger=None, hard=False):
        world.handlers[self.number] = handler

    def __call__(self, value=None):
        if value is None:
            return world.level(self.number)
        world.outputs[self.number] = int(value)


class PWM:
    def __init__(self, pin, freq, duty_u16, invert):
        pin.init(Pin.ALT, alt=4)

    def freq(self, hz):
        world.hz = hz
        world.pwm_running = True

    def deinit(self):
        world.pwm_running = False


class ADC:
    def __init__(self, pin):
        pass

    def read_u16(self):
        return (world.battery_mv - 650) * 65535 // 13_300


class Registers:
    def __setitem__(self, address, value):
        world.registers[address] = value
        if address == GPIO_OUT_XOR:
            for pin in range(30):
                if value >> pin & 1 and world.outputs[pin] is not None:
                    world.outputs[pin] ^= 1
        if address == WATCHDOG and not value >> 30:
            world.watchdog_at = 0

    def __getitem__(self, address):
        if address == GPIO_OUT:
            levels = 0
            for pin in range(30):
                levels |= (world.outputs[pin] or 0) << pin
            return levels
        if address == SERIAL_PACKET:
            return world.usb.control
        if address != GP7_COUNTER + 8:
            return world.registers.get(address, 0)
        counting = all(world.registers.get(register) == value for register, value in GP7_COUNTING.items())
        return world.edges & 0xFFFF if counting else 0


mem32 = Registers()


def WDT(timeout):  # noqa: N802
    world.watchdog_at = world.ms + timeout


def unique_id():
    return b"\xe6\x61\x38\x52\x83\x1a\x2b\x2c"


def lightsleep(ms):
    world.naps += 1
    world.longest_nap = max(world.longest_nap, ms)
    world.napping = True
    try:
        hung, world.hang_next_nap = world.hang_next_nap, False
        if hung and world.press_at_hang:
            world.tap(*world.press_at_hang)
        while hung:
            world.pass_time(4)
        real_time.sleep_us(ms * 20)
        world.pass_time(ms)
    finally:
        world.napping = False


class Time:
    """Starts two seconds before the wrap, and runs several times faster than the wall clock."""

    def ticks_ms(self):
        return (TICKS_MASK - 2000 + world.ms) & TICKS_MASK

    def ticks_us(self):
        return (TICKS_MASK - 2_000_000 + world.ms * 1000) & TICKS_MASK

    def sleep_ms(self, ms):
        real_time.sleep_us(ms * 100)
        world.pass_time(ms)
