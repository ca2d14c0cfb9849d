//! The synthesiser, judged by measuring its samples.

use roomsmith_engine::prelude::*;

use crate::kept::keep_all;

const SECOND: usize = SAMPLE_RATE as usize;

fn steady(wave: Wave, pitch: u16, millis: u32) -> Sound {
    Sound {
        wave,
        pitch,
        end_pitch: pitch,
        hold: Time::millis(millis),
        fade: Time::ZERO,
        ..Sound::DEFAULT
    }
}

fn playing(sounds: &[Sound]) -> Mixer {
    let mut mixer = Mixer::default();
    sounds.iter().for_each(|sound| mixer.play(sound));
    mixer
}

fn tune(notes: &'static [u8], looping: bool) -> Mixer {
    let track = Track {
        wave: Wave::Square,
        volume: 50,
        notes: notes.into(),
    };
    let mut mixer = Mixer::default();
    mixer.play_tune(&Tune {
        step: Time::SECOND,
        looping,
        tracks: keep_all([track]),
    });
    mixer
}

fn listen(mixer: &Mixer, length: usize) -> Vec<i16> {
    let (mut synthesizer, mut samples) = (Synthesizer::default(), vec![0; length]);
    synthesizer.follow(mixer);
    synthesizer.fill(&mut samples);
    samples
}

fn periods(samples: &[i16]) -> usize {
    let falls = samples
        .windows(2)
        .filter(|pair| pair[0] > 0 && pair[1] <= 0);
    falls.count()
}

#[track_caller]
fn assert_pitches(samples: &[i16], hertz: &[usize]) {
    let measured: Vec<_> = samples.chunks(SECOND).map(periods).collect();
    let near = measured.iter().zip(hertz).all(|(a, b)| a.abs_diff(*b) <= 1);
    assert!(near && measured.len() == hertz.len(), "{measured:?}");
}

#[test]
fn every_wave_has_its_pitch_and_length() {
    for wave in [Wave::Square, Wave::Pulse, Wave::Triangle, Wave::Saw] {
        let samples = listen(&playing(&[steady(wave, 440, 1000)]), 2 * SECOND);
        assert_pitches(&samples, &[440, 0]);
        assert_eq!(
            samples.iter().rposition(|&sample| sample != 0),
            Some(SECOND - 1)
        );
        let mean = samples.iter().map(|&sample| i32::from(sample)).sum::<i32>() / SECOND as i32;
        assert!(mean.abs() < 50, "{wave:?} is off centre by {mean}");
    }
}

#[test]
fn pitch_glides_or_climbs_in_steps() {
    let glide = Sound {
        end_pitch: 300,
        ..steady(Wave::Square, 900, 3000)
    };
    assert_pitches(&listen(&playing(&[glide]), 3 * SECOND), &[800, 600, 400]);
    let stairs = Sound { steps: 3, ..glide };
    assert_pitches(&listen(&playing(&[stairs]), 3 * SECOND), &[900, 600, 300]);
}

#[test]
fn the_envelope_swells_holds_and_fades() {
    let sound = Sound {
        attack: Time::SECOND,
        fade: Time::SECOND,
        volume: 100,
        ..steady(Wave::Square, 440, 1000)
    };
    let samples = listen(&playing(&[sound]), 4 * SECOND);
    let levels: Vec<_> = samples
        .iter()
        .step_by(SECOND / 2)
        .map(|sample| sample.abs())
        .collect();
    assert_eq!(levels, [0, 5000, 10_000, 10_000, 10_000, 5000, 0, 0]);
}

#[test]
fn a_tune_plays_its_notes_and_loops_or_ends() {
    let notes = &[69, Track::HOLD, Track::REST, 60, 33];
    let once = [440, 440, 0, 262, 55];
    assert_pitches(
        &listen(&tune(notes, true), 10 * SECOND),
        &[once, once].concat(),
    );
    assert_pitches(
        &listen(&tune(notes, false), 10 * SECOND),
        &[once, [0; 5]].concat(),
    );
}

#[test]
fn a_tune_that_is_playing_is_not_started_again() {
    let mut mixer = tune(&[69, 60], false);
    let same = mixer.tune().unwrap().clone();
    mixer.advance(Time::SECOND);
    mixer.play_tune(&same);
    assert_eq!(mixer.tune_time(), Some(Time::SECOND));
    mixer.advance(Time::SECOND);
    assert_eq!(mixer.tune(), None);
    mixer.play_tune(&same);
    assert_eq!(mixer.tune_time(), Some(Time::ZERO));
}

#[test]
fn the_oldest_effect_gives_way_and_none_plays_twice() {
    let sounds = [100, 200, 300, 200, 400, 500].map(|pitch| steady(Wave::Saw, pitch, 100));
    let mut mixer = playing(&sounds);
    mixer.stop(&sounds[2]);
    let pitches: Vec<_> = mixer.sounds().map(|sound| sound.pitch).collect();
    assert_eq!(pitches, [500, 200, 400]);
    mixer.stop_sounds();
    assert_eq!(listen(&mixer, 100), [0; 100]);
}

#[test]
fn samples_do_not_depend_on_the_pace_of_the_game() {
    let mut mixer = tune(&[69, 72], true);
    mixer.play(&steady(Wave::Noise, 900, 700));
    let whole = listen(&mixer, SECOND);
    let (mut synthesizer, mut pieces) = (Synthesizer::default(), vec![0; SECOND]);
    for piece in pieces.chunks_mut(331) {
        synthesizer.follow(&mixer);
        synthesizer.fill(piece);
        mixer.advance(Time::per_second(30));
    }
    assert_eq!(pieces, whole);
}

#[test]
fn a_buzzer_plays_the_newest_effect_or_else_the_melody() {
    let mut mixer = tune(&[69, Track::HOLD, 81, Track::REST], true);
    mixer.play(&steady(Wave::Saw, 200, 2000));
    mixer.play(&steady(Wave::Saw, 300, 1000));
    let mut synthesizer = Synthesizer::default();
    synthesizer.follow(&mixer);
    let tones = [(); 5].map(|()| synthesizer.tone(Time::SECOND));
    assert_eq!(tones, [Some(300), Some(200), Some(880), None, Some(440)]);
}

#[test]
fn no_values_cause_a_panic() {
    let mut random = Random::new(11);
    for _ in 0..2000 {
        let mut any = || [0, 1, 2, u32::MAX, random.bits()][random.below(5) as usize];
        let wave = [Wave::Triangle, Wave::Noise][any() as usize % 2];
        let mut mixer = playing(&[Sound {
            wave,
            pitch: any() as u16,
            end_pitch: any() as u16,
            steps: any() as u8,
            attack: Time(any()),
            hold: Time(any()),
            fade: Time(any()),
            volume: any() as u8,
        }]);
        let tracks = (0..any() % 5).map(|_| Track {
            wave,
            volume: any() as u8,
            notes: keep_all((0..any() % 6).map(|_| any() as u8)),
        });
        let tracks = keep_all(tracks);
        mixer.play_tune(&Tune {
            step: Time(any()),
            looping: any() % 2 == 0,
            tracks,
        });
        mixer.advance(Time(any()));
        let mut synthesizer = Synthesizer::default();
        synthesizer.follow(&mixer);
        synthesizer.fill(&mut [0; 100]);
        synthesizer.tone(Time(any()));
    }
}
