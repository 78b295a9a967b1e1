//! The Find panel: the best soups so far for a wish, each playing in a picture of its own.

use std::time::Duration;

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{
    card::{self, List},
    form::{self, Remark},
    library::{PICTURE, pictured},
    wishes::{Haul, Hunting, SHOWN, Wish},
};
use crate::{
    files::Seed,
    game::{GameAction, Phase},
    life::{self, Grid, colony},
    platform::wants_less_motion,
    scene::{FirstThatFits, Layout, SceneSystems, framed_thumbnail, replace_image, set_text},
    window::{
        buttons::IsOn,
        commands::{Command, DocumentCommand, Panel},
        wake::Wake,
    },
    words,
};

const BETWEEN_PICTURES: Duration = Duration::from_millis(100);
/// The list changes no more often than this, so that a click meets what it was aimed at.
const BETWEEN_LISTS: Duration = Duration::from_millis(500);
/// A life is shown in about so many pictures, and its end for some more.
const PICTURES_OF_LIFE: u64 = 200;
const PICTURES_OF_END: u64 = 25;
/// A picture widens with its colony, to so many cells around the soup.
const WIDEST_MARGIN: i64 = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Finder>()
        .add_systems(OnEnter(Panel::Find), open)
        .add_systems(OnExit(Panel::Find), |mut finder: ResMut<Finder>| finder.hunting = None)
        .add_systems(
            Update,
            ((list, play).chain().run_if(in_state(Panel::Find)), start_chosen)
                .in_set(SceneSystems::Draw),
        );
}

/// It outlasts the panel, so that the user can come back for another of the soups.
#[derive(Resource, Default)]
struct Finder {
    wish: Wish,
    haul: Haul,
    hunting: Option<Hunting>,
    next_list: Duration,
}

/// A place in the list. A soup keeps its own for as long as it is among the best.
#[derive(Component, Default)]
struct Slot(Option<Playing>);

struct Playing {
    soup: u32,
    name: String,
    lifespan: u64,
    start: Grid,
    now: Grid,
    frame: life::Rect,
}

/// The name of a soup that is to play once it is open, and whether its prompt has come.
#[derive(Resource)]
struct Chosen(String, bool);

fn open(world: &mut World) {
    let switches = Wish::ALL.map(|wish| {
        let choose = move |_: On<Activate>, mut finder: ResMut<Finder>, slots: Query<&mut Slot>| {
            if finder.wish != wish {
                *finder = Finder { wish, ..default() };
                slots.into_iter().for_each(|mut slot| slot.0 = None);
            }
        };
        world.spawn((wish, form::switch(wish.words()), observe(choose))).id()
    });
    let controls = Node { margin: UiRect::left(px(8)), ..card::row() };
    let controls = world.spawn(controls).add_children(&switches).id();
    let slots: Vec<_> = (0..SHOWN)
        .map(|_| {
            let picture = world.add_asset(framed_thumbnail(&[], default(), UVec2::ONE));
            (Slot::default(), Visibility::Hidden, pictured("", picture), observe(choose))
        })
        .collect();
    let list = List { entry_width: PICTURE.x + 16.0, most_columns: 4 };
    let list = card::scrolling(world, (list, Children::spawn(SpawnIter(slots.into_iter()))));
    let remark = world.spawn((card::column(640.0), children![form::remark("")])).id();
    card::spawn(world, "Find a colony", &[controls, list, remark]);
}

fn list(
    time: Res<Time<Real>>,
    mut finder: ResMut<Finder>,
    mut slots: Query<&mut Slot>,
    mut switches: Query<(&Wish, &mut IsOn)>,
    mut remark: Single<&mut Text, With<Remark>>,
) {
    let Finder { wish, haul, hunting, next_list } = &mut *finder;
    for (switch, mut is_on) in &mut switches {
        is_on.set_if_neq(IsOn(switch == wish));
    }
    let hunting = hunting.get_or_insert_with(|| Hunting::begin(*wish, haul.clone()));
    if time.elapsed() < *next_list && !haul.best.is_empty() && slots.iter().any(|it| it.0.is_some())
    {
        return;
    }
    (*haul, *next_list) = (hunting.haul(), time.elapsed() + BETWEEN_LISTS);
    let mut fresh = haul.best.clone();
    for mut slot in &mut slots {
        let kept = slot.0.as_ref().and_then(|it| fresh.iter().position(|best| best.0 == it.soup));
        match kept {
            Some(place) => drop(fresh.remove(place)),
            None => slot.0 = None,
        }
    }
    let hunt = wish.hunt();
    for (mut slot, (soup, lifespan)) in slots.iter_mut().filter(|slot| slot.0.is_none()).zip(fresh)
    {
        let (start, name) = (hunt.world(soup), hunt.soups.name(soup));
        let frame = start.live_box().unwrap_or_default();
        slot.0 = Some(Playing { soup, name, lifespan, now: start.clone(), start, frame });
    }
    let state = if hunting.job.has_ended() { "" } else { " so far" };
    let tried = words::counted(haul.tried, "soup");
    set_text(&mut remark, &format!("The best of {tried}{state}. Choose one to play it."));
}

fn play(
    time: Res<Time<Real>>,
    layout: Res<Layout>,
    mut slots: Query<(&mut Slot, &mut Visibility, &Children)>,
    pictures: Query<&ImageNode>,
    mut captions: Query<&mut FirstThatFits>,
    mut images: ResMut<Assets<Image>>,
    mut wake: ResMut<Wake>,
    mut next: Local<Duration>,
) {
    if time.elapsed() < *next {
        return wake.within(*next - time.elapsed());
    }
    *next = time.elapsed() + BETWEEN_PICTURES;
    wake.within(BETWEEN_PICTURES);
    for (mut slot, mut visibility, parts) in &mut slots {
        visibility.set_if_neq(if slot.0.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        let Some(playing) = &mut slot.0 else { continue };
        if let (Ok(picture), Ok(mut caption)) = (pictures.get(parts[0]), captions.get_mut(parts[1]))
        {
            let cells: Vec<_> = playing.now.live_cells(playing.frame).collect();
            let pixels = (PICTURE * layout.unit).round().as_uvec2();
            replace_image(
                &mut images,
                &picture.image,
                framed_thumbnail(&cells, playing.frame, pixels),
            );
            FirstThatFits::set(&mut caption, vec![words::counted(playing.lifespan, "tick")]);
        }
        playing.advance();
    }
}

impl Playing {
    fn advance(&mut self) {
        // An odd stride lets blinkers blink.
        let stride = self.lifespan.div_ceil(PICTURES_OF_LIFE) | 1;
        let soup = self.start.live_box().unwrap_or_default();
        let tick = self.now.tick();
        if wants_less_motion() {
            self.now.advance_to(self.lifespan);
        } else if tick >= self.lifespan + PICTURES_OF_END {
            (self.now, self.frame) = (self.start.clone(), soup);
        } else {
            self.now.advance_to(tick + if tick < self.lifespan { stride } else { 1 });
        }
        let alive = colony(&self.now, soup.grown(WIDEST_MARGIN));
        self.frame = alive.map_or(self.frame, |alive| alive.union(self.frame));
    }
}

fn choose(activate: On<Activate>, slots: Query<&Slot>, mut commands: Commands) {
    if let Ok(Slot(Some(Playing { name, .. }))) = slots.get(activate.entity) {
        commands.trigger(Command::Dismiss);
        commands.trigger(Command::Document(DocumentCommand::OpenSoup(name.clone())));
        commands.insert_resource(Chosen(name.clone(), false));
    }
}

/// An answer counts only once its prompt has been on show, so this goes on until one has.
fn start_chosen(
    mut chosen: If<ResMut<Chosen>>,
    seed: Res<Seed>,
    phase: Res<State<Phase>>,
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    if *phase == Phase::AwaitStart && seed.name() == chosen.0.0 {
        chosen.0.1 = true;
        commands.write_message(GameAction::Yes);
        wake.animate();
    } else if chosen.0.1 {
        commands.remove_resource::<Chosen>();
    }
}
