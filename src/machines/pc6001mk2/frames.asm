;; The video chip raises no interrupt, and its sync pulse is too short to catch in passing. So
;; bs_wait_frame polls for the pulse, and restarts the timer there with a period just over a frame.
;; The timer then ticks only for the frames whose pulse nobody saw, a little later each time.

        section frames, system

TIMER_STEPS     equ 33                          ; of 2048 T
TICK_DELAY      equ TIMER_STEPS*2048-FRAME_TIME
TICKS_PER_SLIP  equ FRAME_TIME/TICK_DELAY       ; by then the timer is a whole frame behind
TIMELY_TICKS    equ 4                           ; this many are still close to their pulses
FIRST_EARLY     equ TICKS_PER_SLIP-3            ; from here they count as early for the next pulse

frame_count:
        dw 0
ticks_since_pulse:                              ; -1 while the timer restarts
        db 0

; DE = frames since the program started.
bs_frames:
        ld de,(frame_count)
        ret

; Waits until the next frame starts, with interrupts on. Spoils AF, BC, DE and HL.
bs_wait_frame:
        di
        ld hl,frame_count
        ld b,(hl)
        call ask_for_held_keys          ; the reply comes while there is nothing else to do
        set_port AY_SELECT,AY_JOYSTICK
        ei
.rearm: ld a,(ticks_since_pulse)
        cp FIRST_EARLY
        jr nc,.await_tick
        ld c,0
.poll:  ld a,(hl)
        cp b
        jr nz,.ticked
        ld d,c
        in a,(AY_READ)
        ld c,a
        cpl
        and d
        jp p,.poll                      ; until bit 7 falls

        di
        set_port TIMER_PERIOD,TIMER_STEPS-1
        ld a,(hl)
        cp b
        if FLIPS_PAGES
        push af
        call bs_flip
        pop af
        endif
        ld hl,ticks_since_pulse
        ld (hl),-1
        ei
        nop                             ; a tick that is pending now is for this same frame
        di
        ld (hl),0
        call z,count_frame
        ei
        ret

; While ticks fall about the pulses, there is no telling which came first. So trust the timer.
.await_tick:
        ld a,(hl)
        cp b
        jr z,.await_tick
        jr .started

; A timely tick means that the pulse has only just gone by. After a late one, wait for the next.
.ticked:
        ld b,a
        ld a,(ticks_since_pulse)
        sub TIMELY_TICKS+1
        cp FIRST_EARLY-TIMELY_TICKS-1
        jr c,.rearm
.started:
        if FLIPS_PAGES
        jp bs_flip
        else
        ret
        endif

on_timer:
        push af
        push hl
        ld hl,ticks_since_pulse
        inc (hl)
        jr z,.done
        ld a,(hl)
        cp TIMELY_TICKS+1
        jr c,.count
        cp TICKS_PER_SLIP+TIMELY_TICKS+1
        jr c,.ask
        ld (hl),TIMELY_TICKS+1
.ask:   cp FIRST_EARLY
        call z,count_frame_unseen
        call ask_for_held_keys          ; the game is not waiting for frames
.count: call count_frame_unseen
.done:  pop hl
        pop af
on_nothing:
        ei
        ret

; As count_frame, but spoils only AF and HL, and leaves the joystick selected.
count_frame_unseen:
        if HAS_SOUND
        push bc
        push de
        call count_frame
        pop de
        pop bc
        set_port AY_SELECT,AY_JOYSTICK
        ret
        endif

count_frame:
        ld hl,(frame_count)
        inc hl
        ld (frame_count),hl
        if HAS_SOUND
        jp bs_sound_tick
        else
        ret
        endif
