//! Plays scenes to the window's own game, until they end or the viewer takes over.

use bevy::{prelude::*, window::WindowEvent};

use crate::{
    capture::{
        Camera, Caption, Hand, LabelSetting, Moment, Now, OfScene, Scene, Script, ShownHand,
        Version, Zones, add_label,
    },
    game::Phase,
    game::{
        AtEnd, Deed, Flow, GameAction, GamePlugin, GameSystems, Leash, Performer, Settings,
        WorldAction, is_catching_up,
    },
    life::{Grid, Stop},
    scene::{Extras, Layout, Readiness, RunFacts, SceneSystems, Viewport},
    window::{
        buttons::{Gives, Style},
        commands::{CameraCommand, Command, EndScript, Panel, PlayScenes, Tool},
        guide::Guide,
        input::{ShowKey, is_fresh_press},
        leaving::Leaving,
        notice::Notice,
        piece::{Floating, Selection},
        wake::Wake,
    },
};

pub(super) fn plugin(app: &mut App) {
    let drive = (hand_over_at_a_press, drive).chain().distributive_run_if(resource_exists::<Show>);
    app.add_observer(start)
        .add_observer(obey)
        .add_observer(|_: On<EndScript>, mut commands: Commands| commands.queue(end))
        .add_systems(
            PreUpdate,
            drive.after(bevy::picking::PickingSystems::Hover).before(GameSystems),
        )
        .add_systems(Update, tell_overlays.after(SceneSystems::Arrange).before(SceneSystems::Draw));
}

#[derive(Resource)]
pub(super) struct Show {
    pub scenes: Vec<Scene>,
    /// The scene on show, or if there is none, the one that is about to be.
    pub index: usize,
    pub on_show: Option<OnShow>,
    /// How the viewer had things.
    settings: Settings,
    extras: Extras,
}

pub(super) struct OnShow {
    /// The scene as a take, without the labels that have appeared.
    take: Scene,
    performer: Performer,
    pub second: f64,
    /// How many of its moves have come.
    moves_seen: usize,
    pub captions: Vec<Caption>,
    /// What it has said of the viewer's answer.
    pub verdict: Option<String>,
}

impl Show {
    pub fn scene(&self) -> &Scene {
        &self.scenes[self.index.min(self.scenes.len() - 1)]
    }

    pub fn go_on(&mut self) {
        (self.index, self.on_show) = (self.index + 1, None);
    }

    fn is_tour(&self) -> bool {
        self.scenes.iter().any(|scene| scene.board.wait.is_some())
    }
}

fn obey(command: On<Command>, guide: Option<Res<Guide>>, mut commands: Commands) {
    match *command {
        Command::Tour if guide.is_none() => match Script::tour().scenes(None) {
            Ok(scenes) => commands.trigger(PlayScenes(scenes)),
            Err(error) => commands.trigger(Notice::warn(&error)),
        },
        Command::Game(GameAction::Quit) => commands.trigger(EndScript),
        _ => {}
    }
}

fn start(
    scenes: On<PlayScenes>,
    flow: Res<Flow>,
    extras: Res<Extras>,
    earlier: Option<Res<Show>>,
    mut leaving: ResMut<Leaving>,
    mut commands: Commands,
) {
    let (settings, extras) =
        earlier.map_or((flow.settings, *extras), |it| (it.settings, it.extras));
    commands.insert_resource(Show {
        scenes: scenes.0.clone(),
        index: 0,
        on_show: None,
        settings,
        extras,
    });
    commands.trigger(Notice::DismissAll);
    leaving.stay();
}

fn hand_over_at_a_press(
    mut events: MessageReader<WindowEvent>,
    show: Res<Show>,
    mut commands: Commands,
) {
    // The press that started it does not count.
    if events.read().filter(|event| is_fresh_press(event)).count() > 0
        && show.on_show.is_some()
        && !show.is_tour()
    {
        commands.trigger(EndScript);
        commands.trigger(Notice::Status("The game is yours".to_owned()));
    }
}

fn drive(world: &mut World) {
    let is_over = world.resource_scope(|world, mut show: Mut<Show>| {
        let length = show.scene().board.length();
        let Some(on_show) = &mut show.on_show else {
            world.resource_mut::<Wake>().at_once();
            if show.index < show.scenes.len() {
                show.on_show = Some(begin(&show, world));
            }
            return show.on_show.is_none();
        };
        if world.get_resource::<Guide>().is_some_and(|&guide| guide != Guide::Telling) {
            return false;
        }
        world.resource_mut::<Wake>().animate();
        // Its clock waits for a slow machine, and never leaps after a sleep.
        if !is_catching_up(world) && world.resource::<Readiness>().is_ready() {
            on_show.second += world.resource::<Time<Real>>().delta_secs_f64().min(0.25);
        }
        let is_busy = on_show.performer.perform(world, on_show.second.min(length));
        show_view(on_show, world);
        if on_show.second >= length && !is_busy {
            show.go_on();
        }
        false
    });
    if is_over {
        end(world);
    }
}

fn begin(show: &Show, world: &mut World) -> OnShow {
    let (scene, take) = (show.scene(), show.scene().as_take());
    clear(world);
    // An `n` in one scene must not close the window on the next.
    let settings =
        Settings { timing: show.settings.timing, at_end: AtEnd::Stay, ..take.game.settings };
    let game = Box::new(GamePlugin { settings, ..take.game.clone() });
    world.write_message(WorldAction::Begin { game, is_first: show.index == 0 });
    world.insert_resource(Leash(0));
    world.insert_resource(Floating(None));
    world.insert_resource(Selection(None));
    NextState::set_if_neq(&mut world.resource_mut(), Panel::None);
    let guide = match &scene.board.wait {
        Some(wait) if wait.draw.is_some() => Guide::Drawing,
        Some(_) => Guide::Asking,
        None => Guide::Telling,
    };
    NextState::set_if_neq(
        &mut world.resource_mut(),
        if guide == Guide::Drawing { Tool::Pencil } else { Tool::Pan },
    );
    let mut moves = scene.moves().to_vec();
    if show.is_tour() {
        world.insert_resource(guide);
        // A tour hides the prompt, so there is no button to click.
        moves.retain(|one| !matches!(one.deed, Deed::Act(_)));
    }
    world.insert_resource(ShownHand { hand: Hand::of(&moves), buttons: default() });
    let narration = show.is_tour() || show.scenes.iter().any(|scene| !scene.captions().is_empty());
    let Extras { counters, .. } = show.extras;
    world.insert_resource(Extras {
        counters,
        narration,
        explain: scene.board.explains(),
        tower: scene.board.is_tower(),
        ..default()
    });
    let (performer, captions) = (Performer::new(take.moves()), scene.captions());
    OnShow { take, performer, second: 0.0, moves_seen: 0, captions, verdict: None }
}

/// Does what the moves and the labels that have just come ask of the view.
fn show_view(on_show: &mut OnShow, world: &mut World) {
    let OnShow { take, second, moves_seen, .. } = on_show;
    for one in take.moves()[*moves_seen..].iter().take_while(|one| one.at <= *second) {
        *moves_seen += 1;
        one.key.iter().for_each(|key| world.trigger(ShowKey(key.clone())));
        match one.deed {
            Deed::Look(look) => world.trigger(CameraCommand::Look(look)),
            Deed::Show(aid, is_shown) => *world.resource_mut::<Extras>().aid(aid) = is_shown,
            _ => {}
        }
    }
    for label in take.board.labels.extract_if(.., |label| label.at <= *second) {
        let found =
            if label.follow { label.on_ship(world.resource(), Stop::NEVER) } else { Some(label) };
        let zones = zones(world.resource(), world.resource());
        found.into_iter().for_each(|label| add_label(world, &label, &zones));
    }
}

fn clear(world: &mut World) {
    let old: Vec<_> = world.query_filtered::<Entity, With<OfScene>>().iter(world).collect();
    old.into_iter().for_each(|entity| _ = world.despawn(entity));
    world.remove_resource::<ShownHand>();
    world.remove_resource::<Now>();
    world.remove_resource::<Guide>();
    world.remove_resource::<Leash>();
}

/// A tour gives back the game that it found. Anything else leaves its own to the viewer.
fn end(world: &mut World) {
    let Some(show) = world.remove_resource::<Show>() else { return };
    clear(world);
    if show.is_tour() {
        world.write_message(WorldAction::Return);
        world.insert_resource(show.extras);
        NextState::set_if_neq(&mut world.resource_mut(), Tool::Pan);
    } else if world.resource::<Flow>().phase() != Phase::Finished {
        // The storyboard's own `n` is not the viewer's, and closes nothing.
        world.resource_mut::<Flow>().settings.at_end = show.settings.at_end;
    }
    world.resource_mut::<Extras>().narration = false;
    world.resource_mut::<Wake>().at_once();
}

/// The window as a film's frame, in which labels stand on the board.
fn zones(layout: &Layout, viewport: &Viewport) -> Zones {
    let (size, Rect { min, max }) = (layout.canvas.size(), viewport.board);
    let labels = Rect { min: min / size, max: max / size };
    Zones { frame: size / layout.unit / 720.0, labels, ..Zones::of(UVec2::ONE, Version::Second) }
}

fn tell_overlays(
    show: If<Res<Show>>,
    grid: Res<Grid>,
    layout: Res<Layout>,
    viewport: Res<Viewport>,
    buttons: Query<(&Gives, &Style, &UiGlobalTransform, &ComputedNode)>,
    mut hand: If<ResMut<ShownHand>>,
    mut facts: ResMut<RunFacts>,
    mut commands: Commands,
) {
    let Some(OnShow { second, .. }) = show.on_show else { return };
    let span = 720.0 * f64::from(layout.unit) / viewport.view.pitch;
    let (camera, tick) =
        (Camera { centre: viewport.point_at(layout.canvas.center()), span }, grid.tick());
    let moment = Moment { second, tick, part: 0.5, ticks_per_second: 0.0, camera, end_card: 0.0 };
    commands.insert_resource(Now(moment, tick));
    commands.insert_resource(LabelSetting(zones(&layout, &viewport), default()));
    for (Gives(command), &style, place, node) in &buttons {
        // The bar's quiet Play also answers yes.
        if command.is_answer() && matches!(style, Style::Primary | Style::Solid) && !node.is_empty()
        {
            hand.buttons[usize::from(*command == Command::Game(GameAction::Yes))] =
                place.translation;
        }
    }
    if let Some(title) = show.scene().board.title.as_ref().filter(|&title| *title != facts.name) {
        facts.name.clone_from(title);
    }
}
