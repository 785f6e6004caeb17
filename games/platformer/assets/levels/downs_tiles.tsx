<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="downs" tilewidth="16" tileheight="16" tilecount="80" columns="16">
 <image source="downs_tiles.png" width="256" height="80"/>
 <tile id="26">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,12 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,4 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,4 16,0 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 16,4 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,4 16,8 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 16,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,12 16,16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="nav" value="one_way"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="nav" value="one_way_0_100"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="nav" value="one_way_100_0"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="nav" value="ladder"/>
  </properties>
 </tile>
 <tile id="47">
  <properties>
   <property name="nav" value="ladder"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="nav" value="floor_50_50"/>
   <property name="tag" type="int" value="2"/>
  </properties>
  <animation>
   <frame tileid="48" duration="420"/>
   <frame tileid="49" duration="220"/>
  </animation>
 </tile>
 <tile id="49">
  <properties>
   <property name="nav" value="floor_50_50"/>
   <property name="tag" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="50">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="51">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="52">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="53">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="54">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="55">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="56">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="57">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="58">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="59">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="67">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="68">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="69">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
 <tile id="70">
  <properties>
   <property name="nav" value="open"/>
  </properties>
 </tile>
</tileset>
