// VICE's side of vice.h: node vice.js CORE_FOLDER IMAGE STEP...
// The core was built for a browser, so this first gives it just enough of one.
"use strict";
const fs = require("fs");
const path = require("path");

const [folder, image, ...steps] = process.argv.slice(2);
const BUTTONS = /** @type {Record<string, number>} */ ({up: 4, down: 5, left: 6, right: 7, fire: 0});

/** @type {Record<string, Function>} */
const listeners = {};
/** @type {Function | null} */
let nextFrame = null;

function ignore() {}

/** @param {object} members */
function element(members) {
    return {
        style: {},
        addEventListener: (/** @type {string} */ type, /** @type {Function} */ listener) => {
            listeners[type] = listener;
        },
        removeEventListener: ignore,
        getBoundingClientRect: () => ({left: 0, top: 0}),
        ...members,
    };
}

/** A WebGL context at which every call succeeds and nothing is drawn. */
function blindContext() {
    const VERSION_STRINGS = [0x1f00, 0x1f01, 0x1f02, 0x1f03, 0x8b8c];
    const LINK_STATUS = 0x8b82;
    const FRAMEBUFFER_COMPLETE = 0x8cd5;
    /** @type {Record<string, any>} */
    const known = {
        getParameter: (/** @type {number} */ name) => (VERSION_STRINGS.includes(name) ? "WebGL 2.0" : 4096),
        getProgramParameter: (/** @type {object} */ _, /** @type {number} */ name) => Number(name === LINK_STATUS),
        getShaderParameter: () => 1,
        getSupportedExtensions: () => [],
        getShaderInfoLog: () => "",
        getProgramInfoLog: () => "",
        checkFramebufferStatus: () => FRAMEBUFFER_COMPLETE,
    };
    return new Proxy(known, {
        get(target, /** @type {string} */ name) {
            if (name in target || name.startsWith("current") || name.startsWith("disjoint"))
                return target[name];
            return () => (name.startsWith("create") ? {} : 0);
        },
    });
}

function makeBrowser() {
    const context = blindContext();
    const canvas = element({width: 384, height: 272, getContext: () => context});
    context.canvas = canvas;
    Object.assign(globalThis, {
        window: element({}),
        document: element({body: element({}), querySelector: () => canvas}),
        screen: {},
        WebGLRenderingContext: class {},
        ResizeObserver: class {
            observe() {}
            unobserve() {}
        },
        requestAnimationFrame: (/** @type {Function} */ callback) => (nextFrame = callback),
    });
    if (!("navigator" in globalThis))
        Object.assign(globalThis, {navigator: {userAgent: "", platform: ""}});
    return canvas;
}

/** @param {string[]} options as NAME=VALUE */
async function start(options) {
    const settings = [
        "drive_true_emulation=enabled", "autoloadwarp=disabled", "sid_engine=FastSID",
        "gfx_colors=24bit", "external_palette=pepto-pal", "vicii_filter=disabled", "crop=disabled",
        "physical_keyboard_pass_through=enabled", ...options,
    ];
    const values = Object.entries(Object.fromEntries(settings.map(setting => setting.split("="))));
    const store = (/** @type {string} */ name, /** @type {string | Buffer} */ contents) => {
        core.FS.mkdirTree(path.posix.dirname(name));
        core.FS.writeFile(name, contents);
    };
    const canvas = makeBrowser();
    const core = await require(path.join(folder, "vice_x64sc_libretro.js"))({
        canvas,
        parent: canvas,
        noInitialRun: true,
        print: ignore,
        printErr: ignore,
        wasmBinary: fs.readFileSync(path.join(folder, "vice_x64sc_libretro.wasm")),
        callbacks: {
            setupCoreSettingFile: (/** @type {string} */ name) =>
                store(name, values.map(([key, value]) => `vice_${key} = "${value}"\n`).join("")),
        },
    });
    store("/home/web_user/.config/retroarch/retroarch.cfg",
          'audio_enable = false\naudio_driver = "null"\nvideo_vsync = true\n' +
          'video_gpu_screenshot = false\nscreenshot_directory = "/"\n');
    const inside = "/image" + path.extname(image);
    store(inside, fs.readFileSync(image));
    core.callMain([inside]);
    core.resumeMainLoop();
    core._ejs_set_keyboard_enabled(1);
    return core;
}

/** @param {any} core */
function frameCount(core) {
    return Number(core._get_current_frame_count());
}

/** @param {any} core @param {number} frames */
async function run(core, frames) {
    for (const end = frameCount(core) + frames; frameCount(core) < end;) {
        const callback = nextFrame;
        nextFrame = null;
        await (callback ? callback() : new Promise(resume => setTimeout(resume)));
    }
}

/** All 64 KB of RAM, out of a snapshot. @param {any} core */
function memory(core) {
    const MODULE_HEADER = 26;
    const [size, address] = core.cwrap("save_state_info", "string", [])().split("|").map(Number);
    const snapshot = Buffer.from(core.HEAPU8.slice(address, address + size));
    core._free(address);
    const first = snapshot.indexOf("C64MEM\0") + MODULE_HEADER;
    return snapshot.subarray(first, first + 0x10000);
}

/** @param {any} core @param {string} control a button's name, or a key's code @param {boolean} held */
function hold(core, control, held) {
    if (control in BUTTONS)
        core._simulate_input(0, BUTTONS[control], Number(held));
    else
        listeners[held ? "keydown" : "keyup"]({code: control, preventDefault: ignore});
}

/** @type {Record<string, (core: any, ...words: string[]) => Promise<void>>} */
const actions = {
    run: (core, frames) => run(core, Number(frames)),
    async until(core, address, ...bytes) {
        const STRIDE = 10, LIMIT = 6000;
        const wanted = Buffer.from(bytes.map(Number));
        const end = frameCount(core) + LIMIT;
        while (!memory(core).subarray(Number(address)).subarray(0, wanted.length).equals(wanted)) {
            if (frameCount(core) > end)
                throw new Error(`address ${address} never held ${bytes}`);
            await run(core, STRIDE);
        }
    },
    async press(core, ...controls) {
        for (const held of [true, false]) {
            controls.forEach(control => hold(core, control, held));
            await run(core, 5);
        }
    },
    async time(core, label) {
        console.log(`${label} ${frameCount(core)}`);
    },
    async dump(core, name) {
        fs.writeFileSync(name, memory(core));
    },
    async shot(core, name) {
        core._cmd_take_screenshot();
        await run(core, 5);
        fs.writeFileSync(name, core.FS.readFile("/screenshot.png"));
    },
};

async function main() {
    const core = await start(steps.filter(step => step.includes("=")));
    await run(core, 1);
    for (const [action, ...words] of steps.filter(step => !step.includes("=")).map(step => step.split(" ")))
        await actions[action](core, ...words);
    process.exit(0);
}

main().catch(error => {
    console.error(error);
    process.exit(1);
});
